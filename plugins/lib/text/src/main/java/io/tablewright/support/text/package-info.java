/** Turns text into typed values, or into the reason why it does not fit. */
@NullMarked
package io.tablewright.support.text;

import org.jspecify.annotations.NullMarked;
