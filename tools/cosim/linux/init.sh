#!/bin/busybox sh
# shellcheck shell=dash
# The guest's first process: runs /script, gives the verdict, and ends QEMU.
/bin/busybox mkdir -p /dev /proc /sys /tmp /sbin /usr/bin /usr/sbin
/bin/busybox mount -t devtmpfs dev /dev
/bin/busybox mount -t proc proc /proc
/bin/busybox --install -s
mount -t sysfs sys /sys
mount -t debugfs debug /sys/kernel/debug
mount -t tmpfs tmp /tmp
export PATH=/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin HOME=/tmp
cd /tmp || exit

sh -e /script && cat /marker
sleep 1 # for the UART to drain
reboot -f
