/** The web page of one comparison, or of many. */
@NullMarked
package io.tablewright.diff.report;

import org.jspecify.annotations.NullMarked;
