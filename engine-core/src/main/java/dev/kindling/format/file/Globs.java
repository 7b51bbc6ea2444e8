package dev.kindling.format.file;

import dev.kindling.error.KindlingException;
import dev.kindling.tree.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Expands {@code *}, {@code ?}, {@code [a-z]} and <code>{a,b}</code> within a name, and {@code **} for any folders. */
final class Globs {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    private Globs() {}

    /** The part of a path before its first wildcard. A path that exists has none. */
    static Path fixedPart(Path path) {
        Path fixed = path;
        while (fixed.getParent() != null
                && !Files.exists(fixed)
                && WILDCARD.matcher(fixed.toString()).find()) {
            fixed = fixed.getParent();
        }
        return fixed;
    }

    /** The files and folders that an absolute path stands for, in name order. */
    static List<Path> expand(Path path) throws IOException {
        Path fixed = fixedPart(path);
        List<Path> found = Files.exists(fixed) ? List.of(fixed) : List.of();
        for (String name : FileNames.between(fixed, path)) {
            List<Path> next = new ArrayList<>();
            for (Path folder : Trees.filter(found, Files::isDirectory)) {
                next.addAll(name.equals("**") ? foldersFrom(folder) : matches(folder, name));
            }
            found = next;
        }
        return found;
    }

    static PathMatcher matcher(Path in, String glob) {
        try {
            return in.getFileSystem().getPathMatcher("glob:" + glob);
        } catch (PatternSyntaxException e) {
            throw new KindlingException(
                    "PATH_NOT_FOUND",
                    "'" + glob + "' is neither a name that exists nor a glob: " + e.getDescription() + ".",
                    e);
        }
    }

    private static List<Path> matches(Path folder, String glob) throws IOException {
        PathMatcher matcher = matcher(folder, glob);
        return Trees.filter(
                FileNames.entries(folder),
                entry -> matcher.matches(entry.getFileName())
                        && (!FileNames.isHidden(entry) || glob.startsWith("_") || glob.startsWith(".")));
    }

    private static List<Path> foldersFrom(Path folder) throws IOException {
        List<Path> folders = new ArrayList<>(List.of(folder));
        for (Path entry : FileNames.entries(folder)) {
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS) && !FileNames.isHidden(entry)) {
                folders.addAll(foldersFrom(entry));
            }
        }
        return folders;
    }
}
