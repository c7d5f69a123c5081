#include "rumble.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/input.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/* An effect ends by itself, should the daemon be frozen, and so is renewed. */
enum {
    EFFECT_MILLISECONDS = 3000,
    RENEWAL_SECONDS = 1,
    SINE_MILLISECONDS = 20, /* the period, for a device that has no motors of two sizes */
};

struct rumble {
    int fd;
    struct ff_effect effect; /* the thread's */
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct ff_rumble_effect wanted;
    bool is_new;
    bool is_sending;
    bool given_up;
    bool ended;
};

static bool upload(struct rumble *rumble, struct ff_rumble_effect levels)
{
    struct ff_effect *effect = &rumble->effect;
    if (effect->type == FF_RUMBLE)
        effect->u.rumble = levels;
    else
        effect->u.periodic = (struct ff_periodic_effect){
            .waveform = FF_SINE,
            .period = SINE_MILLISECONDS,
            .magnitude = (int16_t)((levels.strong_magnitude + levels.weak_magnitude) / 4),
        };
    return ioctl(rumble->fd, EVIOCSFF, effect) == 0;
}

static bool set_playing(const struct rumble *rumble, bool on)
{
    struct input_event event = {.type = EV_FF, .code = (uint16_t)rumble->effect.id, .value = on};
    return rumble->effect.id < 0 || write(rumble->fd, &event, sizeof event) >= 0;
}

/* Returns 0 or the error, after which the next try starts anew: a pad that slept may forget. */
static int send_levels(struct rumble *rumble, struct ff_rumble_effect levels)
{
    bool on = levels.strong_magnitude || levels.weak_magnitude;
    if ((!on || upload(rumble, levels)) && set_playing(rumble, on))
        return 0;
    int error = errno;
    if (rumble->effect.id >= 0)
        ioctl(rumble->fd, EVIOCRMFF, rumble->effect.id); /* which stops it too */
    rumble->effect.id = -1;
    return error;
}

static void *run(void *data)
{
    struct rumble *rumble = data;
    pthread_mutex_lock(&rumble->lock);
    while (!rumble->ended) {
        struct ff_rumble_effect levels = rumble->wanted;
        rumble->is_new = false;
        rumble->is_sending = true;
        pthread_mutex_unlock(&rumble->lock);
        int error = rumble->given_up ? 0 : send_levels(rumble, levels);
        pthread_mutex_lock(&rumble->lock);
        rumble->is_sending = false;
        rumble->given_up |= error == ETIMEDOUT;

        struct timespec renewal;
        clock_gettime(CLOCK_MONOTONIC, &renewal);
        renewal.tv_sec += RENEWAL_SECONDS;
        bool on = !rumble->given_up && (levels.strong_magnitude || levels.weak_magnitude);
        for (int late = 0; !late && !rumble->is_new && !rumble->ended;)
            late = on ? pthread_cond_clockwait(&rumble->changed, &rumble->lock, CLOCK_MONOTONIC,
                                               &renewal)
                      : pthread_cond_wait(&rumble->changed, &rumble->lock);
    }
    pthread_mutex_unlock(&rumble->lock);
    close(rumble->fd); /* which stops the effect */
    free(rumble);
    return NULL;
}

struct rumble *rumble_create(const char *node)
{
    enum {
        WORD_BITS = 8 * sizeof(long)
    };
    unsigned long kinds[FF_CNT / WORD_BITS] = {0};
    int fd = open(node, O_RDWR | O_CLOEXEC);
    struct rumble *rumble = fd >= 0 && ioctl(fd, EVIOCGBIT(EV_FF, sizeof kinds), kinds) >= 0
                                ? malloc(sizeof *rumble)
                                : NULL;
    if (rumble) {
        bool has_motors = kinds[FF_RUMBLE / WORD_BITS] >> FF_RUMBLE % WORD_BITS & 1;
        *rumble = (struct rumble){
            .fd = fd,
            .effect = {.type = has_motors ? FF_RUMBLE : FF_PERIODIC, .id = -1},
            .lock = PTHREAD_MUTEX_INITIALIZER,
            .changed = PTHREAD_COND_INITIALIZER,
        };
        rumble->effect.replay.length = EFFECT_MILLISECONDS;
        ioctl(fd, EVIOCSMASK, &(struct input_mask){.type = EV_SYN}); /* it is never read */
    }
    pthread_t thread;
    if (rumble && pthread_create(&thread, NULL, run, rumble) == 0) {
        pthread_detach(thread);
        return rumble;
    }
    if (fd >= 0)
        close(fd);
    free(rumble);
    return NULL;
}

void rumble_set(struct rumble *rumble, uint16_t strong, uint16_t weak)
{
    if (!rumble)
        return;
    pthread_mutex_lock(&rumble->lock);
    rumble->wanted = (struct ff_rumble_effect){strong, weak};
    rumble->is_new = true;
    pthread_cond_signal(&rumble->changed);
    pthread_mutex_unlock(&rumble->lock);
}

void rumble_destroy(struct rumble *rumble)
{
    if (!rumble)
        return;
    pthread_mutex_lock(&rumble->lock);
    rumble->ended = true;
    pthread_cond_signal(&rumble->changed);
    pthread_mutex_unlock(&rumble->lock);
}

bool rumble_is_busy(struct rumble *rumble)
{
    if (!rumble)
        return false;
    pthread_mutex_lock(&rumble->lock);
    bool busy = rumble->is_new || rumble->is_sending;
    pthread_mutex_unlock(&rumble->lock);
    return busy;
}

bool rumble_has_given_up(struct rumble *rumble)
{
    if (!rumble)
        return false;
    pthread_mutex_lock(&rumble->lock);
    bool given_up = rumble->given_up;
    pthread_mutex_unlock(&rumble->lock);
    return given_up;
}
