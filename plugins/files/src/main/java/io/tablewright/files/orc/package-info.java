/** Reads ORC files, through the library that Spark brings. */
@NullMarked
package io.tablewright.files.orc;

import org.jspecify.annotations.NullMarked;
