/** Iceberg tables, through Iceberg's own library and without Spark. */
@NullMarked
package io.tablewright.iceberg;

import org.jspecify.annotations.NullMarked;
