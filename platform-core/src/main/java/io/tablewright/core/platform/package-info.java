/** The engine and the connections, wired together for the tasks of one command. */
@NullMarked
package io.tablewright.core.platform;

import org.jspecify.annotations.NullMarked;
