/** Compares two tables. It starts at {@code Differences.between}. */
@NullMarked
package io.tablewright.diff;

import org.jspecify.annotations.NullMarked;
