/** Columns: their names, types and limits, and their values in a vector. */
@NullMarked
package io.tablewright.support.column;

import org.jspecify.annotations.NullMarked;
