/** Reports as one page of HTML. */
@NullMarked
package io.tablewright.support.html;

import org.jspecify.annotations.NullMarked;
