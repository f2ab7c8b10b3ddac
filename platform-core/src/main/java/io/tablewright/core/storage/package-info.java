/** Files through Hadoop, and a local file system with the guarantees of HDFS. */
@NullMarked
package io.tablewright.core.storage;

import org.jspecify.annotations.NullMarked;
