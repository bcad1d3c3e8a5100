package gitdiff

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// Export makes the empty directory dir look as the working tree would at a
// commit. It leaves the repository as it is, and runs none of its hooks.
func (r *Repo) Export(ctx context.Context, commit, dir string) error {
	// Tools that search upwards for the repository's root must stop at dir.
	if _, err := (&Repo{Root: dir}).git(ctx, nil, "init", "--quiet", "--template="); err != nil {
		return err
	}
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(dir, ".git", "export"), "GIT_LFS_SKIP_SMUDGE=1"}
	if _, err := r.git(ctx, env, "-c", "core.hooksPath="+os.DevNull, "read-tree", "--no-sparse-checkout", commit); err != nil {
		return err
	}
	if _, err := r.git(ctx, env, "checkout-index", "--all", "--prefix="+filepath.ToSlash(dir)+"/"); err != nil {
		return err
	}
	return r.linkUncommitted(ctx, dir)
}

// linkUncommitted lends dir the submodules and what git ignores, such as code
// generated at build time: no commit holds them, and packages need them to load.
func (r *Repo) linkUncommitted(ctx context.Context, dir string) error {
	paths, err := r.paths(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	if err != nil {
		return err
	}
	tracked, err := r.paths(ctx, "ls-files", "-z", "--stage")
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(dir) // the commit may hold links that lead out of dir
	if err != nil {
		return err
	}
	defer root.Close()
	for _, entry := range tracked {
		const submoduleMode = "160000 "
		if _, path, _ := strings.Cut(entry, "\t"); strings.HasPrefix(entry, submoduleMode) && root.Remove(path) == nil {
			paths = append(paths, path)
		}
	}
	for _, path := range paths {
		path = filepath.FromSlash(strings.TrimSuffix(path, "/"))
		// This fails where the commit has its own file of that name, or lacks
		// the directory. A file that is really missing shows as a load error.
		_ = root.Symlink(filepath.Join(r.Root, path), path)
	}
	return nil
}
