/** Reads Avro files, through the library that Spark brings. */
@NullMarked
package io.tablewright.files.avro;

import org.jspecify.annotations.NullMarked;
