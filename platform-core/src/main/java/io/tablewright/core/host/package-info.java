/** The process around a command: its streams, its log and its end. */
@NullMarked
package io.tablewright.core.host;

import org.jspecify.annotations.NullMarked;
