/** The describe and head tasks. */
@NullMarked
package io.tablewright.describe;

import org.jspecify.annotations.NullMarked;
