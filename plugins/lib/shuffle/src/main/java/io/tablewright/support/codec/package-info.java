/** Values of any type as bytes and as hashes that are equal exactly when the values are. */
@NullMarked
package io.tablewright.support.codec;

import org.jspecify.annotations.NullMarked;
