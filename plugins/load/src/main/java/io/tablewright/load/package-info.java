/** The load task. */
@NullMarked
package io.tablewright.load;

import org.jspecify.annotations.NullMarked;
