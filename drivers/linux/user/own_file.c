#include "own_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static zecc_own_file files[ZECC_MAX_OWN_FILES];
static size_t ever_used;
static int fork_error;

static void lock_table(void)
{
    pthread_mutex_lock(&mutex);
}

static void unlock_table(void)
{
    pthread_mutex_unlock(&mutex);
}

static void open_file(zecc_own_file *file, const char *path, int flags)
{
    struct stat status = {0};
    file->fd = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK | flags, 0600);
    file->error = errno;
    if (file->fd >= 0)
        fstat(file->fd, &status);
    file->device = status.st_dev;
    file->inode = status.st_ino;
}

/* The program may have closed every descriptor, and opened something else under this number. */
static void close_file(const zecc_own_file *file)
{
    struct stat status;
    if (fstat(file->fd, &status) == 0 && status.st_dev == file->device &&
        status.st_ino == file->inode)
        close(file->fd);
}

static void enter_child(void)
{
    const int saved = errno;
    for (zecc_own_file *file = files; file < files + ever_used; file++) {
        if (file->path[0]) {
            close_file(file);
            open_file(file, file->path, 0);
        }
    }
    errno = saved;
    unlock_table();
}

static void watch_forks(void)
{
    fork_error = pthread_atfork(lock_table, unlock_table, enter_child);
}

static zecc_own_file *add_file(const char *path, int flags)
{
    char absolute[PATH_MAX];
    size_t index = 0;

    while (index < ever_used && files[index].path[0])
        index++;
    if (index == ZECC_MAX_OWN_FILES || strlen(path) >= ZECC_PATH_BYTES) {
        errno = index == ZECC_MAX_OWN_FILES ? EMFILE : ENAMETOOLONG;
        return NULL;
    }
    zecc_own_file *file = &files[index];
    open_file(file, path, flags);
    if (file->fd < 0)
        return NULL;
    const int fits = realpath(path, absolute) && strlen(absolute) < sizeof file->path;
    strcpy(file->path, fits ? absolute : path);
    ever_used += index == ever_used;
    return file;
}

zecc_own_file *zecc_own_file_open(const char *path, int flags)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    int cancel_state;

    pthread_once(&once, watch_forks);
    if (fork_error) {
        errno = fork_error;
        return NULL;
    }
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    lock_table();
    zecc_own_file *file = add_file(path, flags);
    unlock_table();
    pthread_setcancelstate(cancel_state, NULL);
    return file;
}

void zecc_own_file_close(zecc_own_file *file)
{
    int cancel_state;

    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    lock_table();
    close_file(file);
    file->path[0] = '\0';
    unlock_table();
    pthread_setcancelstate(cancel_state, NULL);
}
