/** Data contracts in the Open Data Contract Standard 3, as they are written. */
@NullMarked
package io.tablewright.support.contract;

import org.jspecify.annotations.NullMarked;
