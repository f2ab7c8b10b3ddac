/** Writes rows as one CSV, JSON Lines or Excel file. */
@NullMarked
package io.tablewright.files.extract;

import org.jspecify.annotations.NullMarked;
