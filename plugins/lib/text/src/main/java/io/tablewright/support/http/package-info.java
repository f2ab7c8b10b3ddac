/** Requests over HTTP that wait for a busy server, and documents that an option names. */
@NullMarked
package io.tablewright.support.http;

import org.jspecify.annotations.NullMarked;
