/** Appends to SQL tables, and replaces their rows. */
@NullMarked
package io.tablewright.jdbc.write;

import org.jspecify.annotations.NullMarked;
