/** Checks of one table, which share their reading of it, and their results. */
@NullMarked
package io.tablewright.support.check;

import org.jspecify.annotations.NullMarked;
