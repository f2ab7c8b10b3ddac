/** What the reader and the writer of Parquet share. */
@NullMarked
package io.tablewright.support.parquet;

import org.jspecify.annotations.NullMarked;
