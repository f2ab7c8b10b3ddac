/** Makes tables of the files of one format. */
@NullMarked
package io.tablewright.support.format;

import org.jspecify.annotations.NullMarked;
