/** Runs a command on a cluster through spark-submit. */
@NullMarked
package io.tablewright.core.launcher;

import org.jspecify.annotations.NullMarked;
