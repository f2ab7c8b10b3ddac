/** The one writer of Parquet. It starts at {@code ParquetOutput}. */
@NullMarked
package io.tablewright.support.parquet.write;

import org.jspecify.annotations.NullMarked;
