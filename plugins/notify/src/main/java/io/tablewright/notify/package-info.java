/** The notify task. */
@NullMarked
package io.tablewright.notify;

import org.jspecify.annotations.NullMarked;
