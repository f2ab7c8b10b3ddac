/** The diff command and its report. */
@NullMarked
package io.tablewright.diff.task;

import org.jspecify.annotations.NullMarked;
