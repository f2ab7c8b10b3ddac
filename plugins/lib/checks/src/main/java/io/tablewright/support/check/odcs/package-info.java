/** Turns a data contract's rules into checks. */
@NullMarked
package io.tablewright.support.check.odcs;

import org.jspecify.annotations.NullMarked;
