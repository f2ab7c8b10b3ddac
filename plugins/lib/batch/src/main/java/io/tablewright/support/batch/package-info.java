/** The data plane: runs work over batches, and makes new rows from others. */
@NullMarked
package io.tablewright.support.batch;

import org.jspecify.annotations.NullMarked;
