/** The check task. */
@NullMarked
package io.tablewright.check;

import org.jspecify.annotations.NullMarked;
