/** Passes that pack rows by the hash of a key, and reduce each partition of the keys on its own. */
@NullMarked
package io.tablewright.support.shuffle;

import org.jspecify.annotations.NullMarked;
