/** The entry points: a process of its own, and a Spark application. */
@NullMarked
package io.tablewright.core.cli;

import org.jspecify.annotations.NullMarked;
