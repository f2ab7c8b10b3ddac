/** The steps of an exchange for a table that is a folder. */
@NullMarked
package io.tablewright.support.folder;

import org.jspecify.annotations.NullMarked;
