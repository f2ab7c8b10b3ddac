/** What a dialect implements and may call, and the connector that puts it to work. */
@NullMarked
package io.tablewright.jdbc;

import org.jspecify.annotations.NullMarked;
