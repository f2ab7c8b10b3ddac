/** What is compared, and what can differ. */
@NullMarked
package io.tablewright.diff.model;

import org.jspecify.annotations.NullMarked;
