/** Fetches a schema from a file or an API, and reads its JSON and its type names. */
@NullMarked
package io.tablewright.support.schema;

import org.jspecify.annotations.NullMarked;
