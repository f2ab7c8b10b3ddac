/** The threads that wait for storage, and how a task is cancelled. */
@NullMarked
package io.tablewright.core.thread;

import org.jspecify.annotations.NullMarked;
