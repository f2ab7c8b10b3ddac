/** Resolves secrets and masks them. */
@NullMarked
package io.tablewright.core.secret;

import org.jspecify.annotations.NullMarked;
