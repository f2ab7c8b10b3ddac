package io.tablewright.core.storage;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFs;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FsConstants;

/** The local disk for Hadoop's FileContext, through which Delta writes its log. */
public final class LocalFilesContext extends ChecksumFs {
  /** Hadoop calls this by reflection. */
  public LocalFilesContext(URI uri, Configuration hadoop) throws IOException, URISyntaxException {
    super(new Raw(uri, hadoop));
  }

  private static final class Raw extends DelegateToFileSystem {
    Raw(URI uri, Configuration hadoop) throws IOException, URISyntaxException {
      super(FsConstants.LOCAL_FS_URI, new RawLocalFiles(), hadoop, uri.getScheme(), false);
    }

    @Override
    public int getUriDefaultPort() {
      return -1;
    }

    /** Hadoop's rule is that of HDFS, which refuses a colon. */
    @Override
    public boolean isValidName(String path) {
      return true;
    }
  }
}
