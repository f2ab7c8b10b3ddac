/** Runs work on local threads or as Spark tasks. */
@NullMarked
package io.tablewright.core.engine;

import org.jspecify.annotations.NullMarked;
