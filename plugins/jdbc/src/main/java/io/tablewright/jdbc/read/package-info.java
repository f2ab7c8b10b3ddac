/** Counts and reads SQL tables. */
@NullMarked
package io.tablewright.jdbc.read;

import org.jspecify.annotations.NullMarked;
