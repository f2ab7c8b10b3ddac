/** The dialect of MariaDB and MySQL. */
@NullMarked
package io.tablewright.jdbc.mysql;

import org.jspecify.annotations.NullMarked;
