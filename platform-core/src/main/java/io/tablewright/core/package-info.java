/** The Java API. */
@NullMarked
package io.tablewright.core;

import org.jspecify.annotations.NullMarked;
