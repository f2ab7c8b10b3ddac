/** Tests of single values, a column at a time. */
@NullMarked
package io.tablewright.support.check.value;

import org.jspecify.annotations.NullMarked;
