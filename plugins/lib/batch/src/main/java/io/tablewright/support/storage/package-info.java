/** A table's files and partition folders. */
@NullMarked
package io.tablewright.support.storage;

import org.jspecify.annotations.NullMarked;
