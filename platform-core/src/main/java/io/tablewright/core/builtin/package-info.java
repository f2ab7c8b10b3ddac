/** Core's own plugin: the runs task, and the connector for a caller's views. */
@NullMarked
package io.tablewright.core.builtin;

import org.jspecify.annotations.NullMarked;
