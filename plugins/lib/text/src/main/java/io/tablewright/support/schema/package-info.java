/** Reads a schema from a file or an API. */
@NullMarked
package io.tablewright.support.schema;

import org.jspecify.annotations.NullMarked;
