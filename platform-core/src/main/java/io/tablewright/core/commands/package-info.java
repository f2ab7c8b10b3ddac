/** Every command, its options and its help. */
@NullMarked
package io.tablewright.core.commands;

import org.jspecify.annotations.NullMarked;
