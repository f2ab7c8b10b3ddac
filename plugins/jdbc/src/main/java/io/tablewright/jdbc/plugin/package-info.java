/** Declares the jdbc connector. */
@NullMarked
package io.tablewright.jdbc.plugin;

import org.jspecify.annotations.NullMarked;
