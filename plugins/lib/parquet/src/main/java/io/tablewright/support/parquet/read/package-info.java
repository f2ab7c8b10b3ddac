/** The one reader of Parquet. It starts at {@code ParquetData}. */
@NullMarked
package io.tablewright.support.parquet.read;

import org.jspecify.annotations.NullMarked;
