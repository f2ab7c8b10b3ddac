/** The dialect of PostgreSQL. */
@NullMarked
package io.tablewright.jdbc.postgres;

import org.jspecify.annotations.NullMarked;
