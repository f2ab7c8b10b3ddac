/** The passes over both tables: a screening by hashes, and a join of the keys that may differ. */
@NullMarked
package io.tablewright.diff.engine;

import org.jspecify.annotations.NullMarked;
