/** Publishes staged rows so that a failure at any point loses nothing. */
@NullMarked
package io.tablewright.support.exchange;

import org.jspecify.annotations.NullMarked;
