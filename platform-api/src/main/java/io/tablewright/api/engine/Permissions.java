package io.tablewright.api.engine;

import io.tablewright.api.TablewrightException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclEntryScope;
import org.apache.hadoop.fs.permission.AclUtil;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/** See {@link Storage#mirror}. */
final class Permissions {
  private Permissions() {}

  static void mirror(Storage storage, FileStatus model, Path path) throws IOException {
    FileSystem files = storage.fileSystem(path);
    FileStatus present = files.getFileStatus(path);
    if (model.isEncrypted() && !present.isEncrypted()) {
      throw TablewrightException.invalid(
          Storage.display(model.getPath()),
          "it is an encryption zone of its own, and copies beside it would not be encrypted",
          "Keep the table in a folder inside the zone");
    }
    boolean sameGroup =
        present.getGroup().equals(model.getGroup()) || give(files, path, null, model.getGroup());
    FsPermission wanted = model.getPermission();
    FsAction most = model.isDirectory() && present.isFile() ? FsAction.READ_WRITE : FsAction.ALL;
    FsPermission permission =
        new FsPermission(
            most.and(model.isDirectory() ? FsAction.ALL : wanted.getUserAction()),
            most.and(sameGroup ? wanted.getGroupAction() : wanted.getOtherAction()),
            most.and(wanted.getOtherAction()),
            wanted.getStickyBit() && present.isDirectory());
    if (model.hasAcl() || present.hasAcl()) {
      List<AclEntry> acl = acl(storage.fileSystem(model.getPath()), model.getPath(), permission);
      // Only a folder has entries to hand down.
      acl.removeIf(entry -> present.isFile() && entry.getScope() == AclEntryScope.DEFAULT);
      if (!acl.equals(acl(files, path, present.getPermission()))) {
        files.removeAcl(path);
        files.setAcl(path, acl);
      }
    } else if (!permission.equals(present.getPermission())) {
      files.setPermission(path, permission);
    }
    if (!present.getOwner().equals(model.getOwner())) {
      give(files, path, model.getOwner(), null);
    }
  }

  private static List<AclEntry> acl(FileSystem files, Path path, FsPermission permission)
      throws IOException {
    return new ArrayList<>(
        AclUtil.getAclFromPermAndEntries(permission, files.getAclStatus(path).getEntries()));
  }

  private static boolean give(
      FileSystem files, Path path, @Nullable String owner, @Nullable String group) {
    try {
      files.setOwner(path, owner, group);
      return true;
    } catch (IOException notAllowed) {
      return false;
    }
  }
}
