#!/bin/bash
set -eux
uname -m
