/** Runs a task on each of many tables, with rules for single ones and one result for all. */
@NullMarked
package io.tablewright.support.many;

import org.jspecify.annotations.NullMarked;
