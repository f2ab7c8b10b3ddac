/** Fits any rows to a schema, by the rules for text. */
@NullMarked
package io.tablewright.support.conform;

import org.jspecify.annotations.NullMarked;
